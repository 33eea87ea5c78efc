// Runs the core, so that no work on a world ever holds up the page.
import createCore from "built:core";
import type { Calls, Reply, Request, Status } from "./calls.js";
import { Folders } from "./folders.js";
import { Host } from "./host.js";

type Answer = (request: Request) => Promise<Reply>;

const writesFile: (keyof Calls)[] = ["cells", "trails", "save", "picture", "thumbnail"];

async function start(wasm: ArrayBuffer, unfitness: string): Promise<Answer> {
  const host = new Host();
  const compiled = await WebAssembly.compile(wasm);
  const { Core, FS, specialHTMLTargets } = await createCore({
    host,
    locateFile: (name) => name,
    instantiateWasm(imports, receive) {
      receive(new WebAssembly.Instance(compiled, imports));
      return {};
    },
  });
  const folders = new Folders(FS, host);
  const canvas = new OffscreenCanvas(1, 1);
  specialHTMLTargets["!canvas"] = canvas;
  const core = new Core(unfitness);
  const context = canvas.getContext("webgl2");
  const loss = { error: "the browser took the graphics device away", isFatal: true };
  canvas.addEventListener("webglcontextlost", () => postMessage(loss));

  return async (request) => {
    if ("files" in request) {
      return { result: await folders.add(request.files) };
    }
    if (!("name" in request)) {
      return {};
    }
    if (request.name === "turn") {
      const { width, height } = request.arguments as Calls["turn"][0];
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
    }
    const reply = JSON.parse(core.call(request.name, JSON.stringify(request.arguments))) as Reply;
    if (context?.isContextLost()) {
      return loss;
    }
    if (reply.error === undefined && writesFile.includes(request.name)) {
      const { file } = request.arguments as { file: string };
      reply.bytes = FS.readFile(file);
      FS.unlink(file);
    } else if (request.name === "turn" && (reply.result as Status | undefined)?.hasDrawn) {
      reply.frame = canvas.transferToImageBitmap();
    }
    return reply;
  };
}

let answer: Answer | undefined;
let lastTurn = Promise.resolve();

async function serve(request: Request): Promise<void> {
  let reply: Reply;
  try {
    answer ??= "start" in request ? await start(request.start.wasm, request.start.unfitness) : undefined;
    reply = (await answer?.(request)) ?? { error: "chromalife has not started", isFatal: true };
  } catch (error) {
    reply = { error: `chromalife stopped (${String(error)})`, isFatal: true };
  }
  postMessage(reply, { transfer: [reply.frame, reply.bytes?.buffer].filter((one) => one !== undefined) });
}

onmessage = ({ data }: MessageEvent<Request>) => {
  lastTurn = lastTurn.then(() => serve(data));
};
