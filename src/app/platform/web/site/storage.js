// The browser's database, which keeps files through a reload. All tabs of the site share it.

export const SETTINGS_PATH = "/settings/settings.json";
export const isRecoveryCopy = (path) => /^\/settings\/unsaved-.*\.quadrel$/.test(path);
export const isWorld = (path) => path.startsWith("/files/");
export const getMetadataPath = (copyPath) => copyPath.replace(/\.quadrel$/, ".json");

let database;

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("quadrel");
    request.onupgradeneeded = () => request.result.createObjectStore("files", { keyPath: "path" });
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves to the result of the request that `createRequest` makes, once it is committed. */
async function runTransaction(mode, createRequest) {
  database ??= openDatabase();
  const transaction = (await database).transaction("files", mode);
  const request = createRequest(transaction.objectStore("files"));
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request.result;
}

export function listStoredPaths() {
  return runTransaction("readonly", (files) => files.getAllKeys());
}

/** Resolves to records of `{path, bytes, time}`, newest first. */
export async function readStoredFiles() {
  const records = await runTransaction("readonly", (files) => files.getAll());
  return records.sort((a, b) => b.time - a.time);
}

export function storeFile(path, bytes) {
  return runTransaction("readwrite", (files) => files.put({ path, bytes, time: Date.now() }));
}

export function deleteStoredFile(path) {
  return runTransaction("readwrite", (files) => files.delete(path));
}
