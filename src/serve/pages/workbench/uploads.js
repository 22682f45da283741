// Uploaded files are kept in the browser, by name, and go to the server with each question that names them.

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function shelf() {
  const opening = indexedDB.open("oddsmith");
  opening.onupgradeneeded = () => opening.result.createObjectStore("uploads");
  return (await outcome(opening)).transaction("uploads", "readwrite").objectStore("uploads");
}

export async function upload(/** @type {File} */ file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  await outcome((await shelf()).put(String(reader.result).split("base64,")[1] ?? "", file.name));
}

/**
 * A file's content in Base64, if this browser has it.
 * @param {string} name
 * @returns {Promise<string | undefined>}
 */
export async function uploaded(name) {
  return outcome((await shelf()).get(name));
}
