// Files come in by dropping or choosing them, and go out as downloads.
import { zip } from "./zip.js";

const element = (id) => document.getElementById(id);
let offered = false;

/** Each file under a dropped entry, with its path. */
async function filesUnder(entry) {
  const promised = (object, method) => new Promise((...ends) => object[method](...ends));
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await promised(entry, "file") }];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await promised(reader, "readEntries");
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

export function watchFiles(send) {
  const chooser = element("chooser");
  const hand = (files) => send({ type: "files", files });
  chooser.onclose = () => offered && hand([]);
  for (const id of ["files", "folder"]) {
    const input = element(id);
    element(`choose-${id}`).onclick = () => input.click();
    input.onchange = () => {
      hand([...input.files].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
      input.value = "";
    };
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    try {
      const lists = items.map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry?.isDirectory ? filesUnder(entry) : [{ path: file.name, file }];
      });
      hand((await Promise.all(lists)).flat());
    } catch (error) {
      send({ type: "notice", text: `What was dropped cannot be read: ${error.message}` });
    }
  });
}

/** Shows the chooser for as long as the explorer asks for a file. */
export function offerChooser(request) {
  if (Boolean(request) === offered) return;
  offered = Boolean(request);
  if (!request) return element("chooser").close();
  element("chooser-title").textContent = request.title;
  element("chooser-hint").textContent = request.hint;
  element("chooser").showModal();
}

/** Several files come as one archive, named after their directory or the shortest of their names. */
export async function download(files) {
  const [first] = files.sort((a, b) => a.path.length - b.path.length);
  const link = document.createElement("a");
  const [name, ...subpath] = first.path.split("/");
  const isSingleFile = files.length === 1 && subpath.length === 0;
  link.download = isSingleFile ? name : `${name.replace(/\.[^.]*$/, "")}.zip`;
  link.href = URL.createObjectURL(isSingleFile ? first.blob : await zip(files));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
