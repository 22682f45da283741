// Uploaded files are kept in the browser, and go to the engine with each question that names them.
// Each is kept under its name and a fingerprint, so a new file of the same name leaves old bookmarks as they were.

/** Their content in Base64. A browser that stores nothing still has these until the page is closed. @type {Map<string, string>} */
const inMemory = new Map();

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

/** FNV-1a, and the length. A page on plain HTTP has no `crypto.subtle`. */
function fingerprintOf(/** @type {string} */ text) {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return (hash >>> 0).toString(36) + text.length.toString(36);
}

export async function inBase64(/** @type {Blob} */ file) {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return String(reader.result).split("base64,")[1] ?? "";
}

/** Keeps a file, and returns its fingerprint. */
export async function upload(/** @type {File} */ file) {
  const content = await inBase64(file);
  const fingerprint = fingerprintOf(content);
  const place = `${file.name.trim()}/${fingerprint}`;
  inMemory.set(place, content);
  await shelf()
    .then((files) => outcome(files.put(content, place)))
    .catch(() => {});
  return fingerprint;
}

/**
 * A file's content in Base64, if this browser has it.
 * @param {string} name
 * @param {string} [fingerprint] a bookmark from before there were fingerprints has none
 * @returns {Promise<string | undefined>}
 */
export async function uploaded(name, fingerprint) {
  const place = fingerprint ? `${name}/${fingerprint}` : name;
  return (
    inMemory.get(place) ??
    shelf()
      .then((files) => outcome(files.get(place)))
      .catch(() => undefined)
  );
}
