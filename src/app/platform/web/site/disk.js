// The program's in-memory file system. Settings, recovery copies and the open world are stored in
// the database, and all that the program writes to its working directory is downloaded.
import { deleteStoredFile, SETTINGS_PATH, storeFile } from "./storage.js";

const MAX_INPUT_BYTES = 2 ** 30;

const isPersistent = (path) => /^\/settings\/[^.].*\.(json|quadrel)$/.test(path);
/** Temporary files and the record of exports, which mean nothing outside their directory. */
const isInternalName = (name) => name.startsWith(".quadrel-");

export class Disk {
  #fs;
  #writtenPaths = new Set();
  #openWorld;
  #pendingCount = 0;
  #hasFailed = false;
  #onStored;

  /** `onStored` runs after each change to the database, with the error if it is a first failure. */
  constructor(fs, onStored) {
    this.#fs = fs;
    this.#onStored = onStored;
    fs.mkdirTree("/settings");
    fs.chdir(this.#createDirectory());
    // The program writes every file under a temporary name, and renames it once it is complete.
    const { rename, unlink } = fs;
    fs.rename = (from, to) => {
      rename(from, to);
      if (isPersistent(to)) this.#writtenPaths.add(to);
    };
    fs.unlink = (path) => {
      unlink(path);
      this.#writtenPaths.delete(path);
      if (isPersistent(path)) this.#trackChange(deleteStoredFile(path));
    };
  }

  get isWriting() {
    return this.#pendingCount > 0;
  }

  get hasFailed() {
    return this.#hasFailed;
  }

  writeFile(path, bytes, time = Date.now()) {
    this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    this.#fs.writeFile(path, bytes, { canOwn: true });
    this.#fs.utime(path, time, time);
  }

  /** Copies the user's files into a new directory, and returns the paths of its entries. */
  importFiles(files) {
    if (files.reduce((sum, { file }) => sum + file.size, 0) > MAX_INPUT_BYTES)
      throw new Error("a browser can take 1 GB at a time");
    const directory = this.#createDirectory();
    // Reading them one promise at a time would wait a frame for each.
    const reader = new FileReaderSync();
    for (const { path, file } of files)
      this.writeFile(`${directory}/${path}`, new Uint8Array(reader.readAsArrayBuffer(file)));
    return [...new Set(files.map(({ path }) => `${directory}/${path.split("/")[0]}`))];
  }

  /** Stores what the program has written, and `openWorld` if that path is new. */
  storeChanges(openWorld) {
    if (openWorld && openWorld !== this.#openWorld && this.#fs.analyzePath(openWorld).exists)
      this.#writtenPaths.add(openWorld);
    this.#openWorld = openWorld;
    for (const path of this.#writtenPaths) {
      const change = storeFile(path, this.#fs.readFile(path));
      if (path === SETTINGS_PATH) change.catch(() => {});
      else this.#trackChange(change);
    }
    this.#writtenPaths.clear();
  }

  /**
   * Returns the files of the working directory as `{path, blob}`, and moves the program to an empty
   * one. No output therefore collides with an earlier one, and a stored world never changes.
   */
  takeDownloads() {
    const directory = this.#fs.cwd();
    if (this.#listDirectory(directory).length === 0) return [];
    this.#fs.chdir(this.#createDirectory());
    return this.#takeFiles(directory, "");
  }

  #takeFiles(directory, prefix) {
    return this.#listDirectory(directory).flatMap((name) => {
      const path = `${directory}/${name}`;
      if (this.#fs.isDir(this.#fs.stat(path).mode))
        return isInternalName(name) ? [] : this.#takeFiles(path, `${prefix}${name}/`);
      const blob = new Blob([this.#fs.readFile(path)], { type: "application/octet-stream" });
      if (path !== this.#openWorld) this.#fs.unlink(path);
      return isInternalName(name) ? [] : [{ path: prefix + name, blob }];
    });
  }

  #listDirectory(directory) {
    return this.#fs.readdir(directory).filter((name) => name !== "." && name !== "..");
  }

  /** Its name is random, so that files of one name from different drops or tabs stay apart. */
  #createDirectory() {
    const directory = `/files/${Math.random().toString(36).slice(2, 10)}`;
    this.#fs.mkdirTree(directory);
    return directory;
  }

  async #trackChange(change) {
    ++this.#pendingCount;
    const error = await change.then(
      () => undefined,
      (reason) => reason,
    );
    --this.#pendingCount;
    const isFirstFailure = error && !this.#hasFailed;
    this.#hasFailed = Boolean(error);
    this.#onStored(isFirstFailure ? error : undefined);
  }
}
