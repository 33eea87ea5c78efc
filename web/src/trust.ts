// Whether the gpu engine can be trusted on this device.
import type { Machine } from "./core/calls.js";
import { Core } from "./core/client.js";

const key = "chromalife: the device that failed the check";
export const failedCheck = "this device failed the check";

/** A browser may refuse any storage. The verdict then lasts only for this page. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function recordCheck(device: string, hasPassed: boolean): void {
  withStorage((storage) => (hasPassed ? storage.removeItem(key) : storage.setItem(key, device)));
}

/** Starts a core that keeps the gpu engine off a device that has failed the check, or that fails a quick one now. */
export async function startTrustedCore(hasJustFailed = false): Promise<{ core: Core; machine: Machine }> {
  let core = await Core.start();
  const { device, isSoftware } = await core.call("machine", {});
  if (hasJustFailed || (device !== "" && withStorage((storage) => storage.getItem(key)) === device)) {
    core.close();
    core = await Core.start(failedCheck);
  } else if (!isSoftware) {
    await core.call("vet", {});
  }
  return { core, machine: await core.call("machine", {}) };
}
