// Files coming in and going out.

import { h } from "./dom.js";

const LARGEST_UPLOAD = 45 * 2 ** 20;

/** Files as the server takes them. It decodes them, as the command line would. */
export function uploads(files) {
  if (files.reduce((size, file) => size + file.size, 0) > LARGEST_UPLOAD) {
    throw new Error(`Send at most ${LARGEST_UPLOAD / 2 ** 20} MB of files at a time.`);
  }
  const read = (file) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () =>
        resolve({ name: file.name, content: reader.result.split("base64,")[1] ?? "" });
      reader.onerror = () =>
        reject(new Error(`${file.name} cannot be read. Choose files, not folders.`));
      reader.readAsDataURL(file);
    });
  return Promise.all(files.map(read));
}

/** Call `take(files)` with whatever is dropped on an element. */
export function acceptDrops(element, take) {
  const hover = (over) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.toggle("dropping", over);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  element.addEventListener("dragover", hover(true));
  element.addEventListener("dragleave", hover(false));
  element.addEventListener("drop", hover(false));
}

export async function download(response) {
  const name = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
