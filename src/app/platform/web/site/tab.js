// What this tab has open: in its address for sharing, in `sessionStorage` for a reload, and in
// locks that keep other tabs from offering, overwriting or deleting its stored files.
import { Locks } from "./locks.js";
import {
  deleteStoredFile,
  getMetadataPath,
  isRecoveryCopy,
  isWorld,
  listStoredPaths,
  readStoredFiles,
  SETTINGS_PATH,
} from "./storage.js";

/** For saved or opened worlds, and separately for the copies of unmodified imports. */
const MAX_CACHED_WORLDS = 6;
const ADDRESS_DEBOUNCE_MS = 300;
/** After a reload, the previous page may not have released its locks yet. */
const RELOAD_LOCK_TIMEOUT_MS = 3000;

const getFileName = (path) => path?.split("/").pop();

/** A copy whose metadata is missing or damaged counts as modified. */
function isModifiedCopy(path, records) {
  const metadata = records.find((record) => record.path === getMetadataPath(path));
  try {
    return JSON.parse(new TextDecoder().decode(metadata.bytes)).modified;
  } catch {
    return true;
  }
}

export class Tab {
  #locks = new Locks();
  #file;
  #addressTimer;
  #isLeaving = false;

  constructor() {
    addEventListener("hashchange", () => {
      // The user has entered another address, which takes precedence over what is open.
      this.#isLeaving = true;
      clearTimeout(this.#addressTimer);
      sessionStorage.removeItem("open");
      location.reload();
    });
  }

  /** Resolves to the address, the stored records to load, and the `copy` or `file` to reopen. */
  async readStartupState() {
    const address = Object.fromEntries(
      new URLSearchParams(location.hash.slice(1) || location.search),
    );
    // The address of a reload may predate the last `#writeAddress`, so it cannot be compared.
    const resumes =
      performance.getEntriesByType("navigation")[0]?.type === "reload" ||
      sessionStorage.getItem("hash") === location.hash;
    const previous = (resumes && JSON.parse(sessionStorage.getItem("open"))) || {};
    const records = await this.#claimRecords(previous).catch(() => []);
    const paths = records.map(({ path }) => path);
    const [copy, file] = [previous.copy, previous.file].map((expected) =>
      paths.find((path) => path === expected),
    );
    return { address, records, copy, file, storedWorlds: paths.filter(isWorld) };
  }

  /** Takes the program's state. The first of `claimedCopies` is its own recovery copy. */
  update({ address, file, claimedCopies, isWriting }) {
    if (this.#isLeaving) return;
    sessionStorage.setItem("open", JSON.stringify({ file, copy: claimedCopies[0] }));
    sessionStorage.setItem("hash", location.hash);
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#writeAddress(address), ADDRESS_DEBOUNCE_MS);

    for (const path of claimedCopies) this.#locks.acquire(path);
    if (file) this.#locks.acquire(file, "shared");
    // A lock is held until the database has committed the last change to its file.
    if (isWriting) return;
    const superseded = file && file !== this.#file && getFileName(file) === getFileName(this.#file);
    for (const path of this.#locks.names) {
      if (superseded && path === this.#file) this.#deleteUnlessLocked(path);
      else if (path !== file && !claimedCopies.includes(path)) this.#locks.release(path);
    }
    this.#file = file;
  }

  /** Locks the abandoned recovery copies, evicts old worlds, and returns the records to load. */
  async #claimRecords({ copy, file }) {
    // Locking precedes reading, so that no record is older than its owner's last write.
    const lockedCopies = new Set();
    const lockCopy = async (path) => {
      const timeoutMs = path === copy ? RELOAD_LOCK_TIMEOUT_MS : 0;
      if (await this.#locks.acquire(path, "exclusive", timeoutMs)) lockedCopies.add(path);
    };
    await Promise.all((await listStoredPaths()).filter(isRecoveryCopy).map(lockCopy));
    const records = await readStoredFiles();
    const paths = records.map(({ path }) => path);

    const copies = paths.filter((path) => lockedCopies.has(path));
    const imports = copies.filter((path) => path !== copy && !isModifiedCopy(path, records));
    const evictedImports = imports.slice(MAX_CACHED_WORLDS);
    await Promise.all(
      [...evictedImports, ...evictedImports.map(getMetadataPath)].map(deleteStoredFile),
    );
    const worlds = paths.filter(isWorld);
    const evictedWorlds = worlds.slice(MAX_CACHED_WORLDS).filter((path) => path !== file);
    await Promise.all(evictedWorlds.map((path) => this.#deleteUnlessLocked(path)));

    const loadedPaths = [
      SETTINGS_PATH,
      ...worlds.filter((path) => !evictedWorlds.includes(path)),
      ...copies
        .filter((path) => !imports.includes(path))
        .flatMap((path) => [path, getMetadataPath(path)]),
    ];
    return records.filter(({ path }) => loadedPaths.includes(path));
  }

  /** Deletes the stored world at `path`, unless another tab has it open. */
  async #deleteUnlessLocked(path) {
    await this.#locks.release(path);
    // If the deletion fails, a later start evicts the world.
    if (await this.#locks.acquire(path)) await deleteStoredFile(path).catch(() => {});
    await this.#locks.release(path);
  }

  /** A fragment is not sent to the server. The camera is long, so it goes last. */
  #writeAddress({ camera, ...world }) {
    const fragment = new URLSearchParams({ ...world, camera }).toString();
    history.replaceState(
      null,
      "",
      `${location.pathname}#${fragment.replace(/%2C|%3A/g, decodeURIComponent)}`,
    );
    sessionStorage.setItem("hash", location.hash);
  }
}
