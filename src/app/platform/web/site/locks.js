// Named locks that all tabs of the site share. The browser releases those of a tab that closes.

const REPLY_TIMEOUT_MS = 300;

/**
 * Browsers withhold Web Locks from plain HTTP sites. This has the interface of `navigator.locks`,
 * and grants a lock unless another tab replies that it holds one of that name.
 */
function createBroadcastLockManager() {
  const channel = new BroadcastChannel("quadrel-locks");
  const heldNames = new Set();
  const contendedNames = new Set();
  channel.onmessage = ({ data: { name, isReply } }) => {
    if (isReply) contendedNames.add(name);
    else if (heldNames.has(name)) channel.postMessage({ name, isReply: true });
  };
  return {
    async request(name, { mode }, callback) {
      contendedNames.delete(name);
      channel.postMessage({ name });
      await new Promise((resolve) => setTimeout(resolve, REPLY_TIMEOUT_MS));
      if (mode === "exclusive" && contendedNames.has(name)) return callback(null);
      heldNames.add(name);
      await callback({ name });
      heldNames.delete(name);
    },
  };
}

export class Locks {
  #manager = navigator.locks ?? createBroadcastLockManager();
  /** By name, each lock that is held or requested. */
  #entries = new Map();

  get names() {
    return [...this.#entries.keys()];
  }

  /** Resolves to whether this tab holds the lock, after waiting at most `timeoutMs` for it. */
  acquire(name, mode = "exclusive", timeoutMs = 0) {
    if (this.#entries.has(name)) return this.#entries.get(name).granted;
    const controller = new AbortController();
    setTimeout(() => controller.abort(), timeoutMs);
    const options = timeoutMs > 0 ? { signal: controller.signal } : { ifAvailable: true };
    const entry = {};
    const released = new Promise((resolve) => {
      entry.release = resolve;
    });
    entry.granted = new Promise((resolve) => {
      const onResult = (lock) => {
        resolve(lock !== null);
        return lock && released;
      };
      entry.finished = this.#manager
        .request(name, { mode, ...options }, onResult)
        .catch(() => resolve(false));
    });
    this.#entries.set(name, entry);
    return entry.granted;
  }

  /** Resolves once the lock is available to others. */
  async release(name) {
    const entry = this.#entries.get(name);
    this.#entries.delete(name);
    entry?.release();
    await entry?.finished;
  }
}
