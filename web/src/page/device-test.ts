// "Test this device": `chromalife check` and a short benchmark, in a worker of their own.
import type { Machine } from "../core/calls.js";
import { Core, messageOf } from "../core/client.js";
import { byId } from "../dom.js";
import { failedCheck, recordCheck } from "../trust.js";
import { attempt, tell } from "./notices.js";
import { copyFrom } from "./saving.js";
import type { Session } from "./session.js";

interface Failure {
  command: string;
  fault: string;
}

async function check(core: Core, progress: HTMLProgressElement): Promise<{ passed: number; failures: Failure[] }> {
  const commands = await core.call("cases", {});
  const failures: Failure[] = [];
  for (const [number, command] of commands.entries()) {
    progress.value = (0.7 * number) / commands.length;
    const fault = await core.call("case", { number }).catch(messageOf);
    if (fault !== "") {
      failures.push({ command, fault });
    }
    if (core.isClosed) {
      return { passed: number + 1 - failures.length, failures };
    }
  }
  return { passed: commands.length - failures.length, failures };
}

async function bench(
  core: Core,
  machine: Machine,
  engines: string[],
  progress: HTMLProgressElement,
): Promise<string[]> {
  const side = machine.isSoftware ? 512 : 2048;
  const lines = [`Life, ${side}x${side}, three grids, in generations a second:`];
  for (const [trail, title] of [
    ["state", "with trails"],
    ["off", "cells alone"],
  ] as const) {
    const speeds: number[] = [];
    for (const engine of engines) {
      speeds.push(
        await core.call("bench", { options: Object.entries({ engine, trail, size: String(side), seed: "1" }) }),
      );
      progress.value += 0.3 / (2 * engines.length);
    }
    const [gpu = 0, cpu] = speeds;
    const each = engines.map((engine, i) => `${engine} ${(speeds[i] ?? 0).toFixed(0)}`).join(", ");
    lines.push(`  ${title}: ${each}${cpu === undefined ? "" : `; gpu/cpu ${(gpu / cpu).toPrecision(2)}`}`);
  }
  return lines;
}

async function testDevice({ stage }: Session, progress: HTMLProgressElement): Promise<string> {
  const core = await Core.start();
  try {
    const machine = await core.call("machine", {});
    const { passed, failures } = await check(core, progress);
    const isGpuWrong = failures.some(({ command }) => command.includes("--engine gpu"));
    recordCheck(machine.device, !isGpuWrong);
    if (isGpuWrong) {
      tell(`${failedCheck}, so chromalife uses its cpu engine here from now on`, true);
      await stage.share().catch(() => undefined);
      await stage.restartWithoutGpu();
    }
    const engines = isGpuWrong || machine.unfitness ? ["cpu"] : ["gpu", "cpu"];
    return [
      `chromalife ${machine.version} in ${navigator.userAgent}`,
      `Device: ${machine.device}${machine.isSoftware ? ", a software renderer and not a GPU" : ""}`,
      `Driver: ${machine.driver}`,
      `CPU:    ${machine.cpu}`,
      ...(machine.unfitness ? [`Note:   ${machine.unfitness}`] : []),
      ...failures.flatMap(({ command, fault }) => ["", `FAILED: ${command}`, `        ${fault}`]),
      "",
      `${passed} passed, ${failures.length} failed`,
      "",
      ...(core.isClosed ? [] : await bench(core, machine, engines, progress)),
    ].join("\n");
  } finally {
    core.close();
  }
}

export function offerDeviceTest(session: Session): void {
  const button = byId("test-device", HTMLButtonElement);
  const progress = byId("test-progress", HTMLProgressElement);
  const report = byId("report", HTMLTextAreaElement);
  const run = async (): Promise<void> => {
    // The world would take its share of the device.
    const paused = session.stage.status?.isPaused ?? false;
    button.disabled = byId("test-result").hidden = true;
    progress.hidden = false;
    try {
      await session.stage.act("pause", { paused: true });
      report.value = await testDevice(session, progress);
      byId("test-result").hidden = false;
    } finally {
      button.disabled = false;
      progress.hidden = true;
      await session.stage.act("pause", { paused });
    }
  };
  button.onclick = () => attempt(run());
  byId("copy-report").onclick = () => attempt(copyFrom(report, "the report"));
}
