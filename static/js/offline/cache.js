// Registers the service worker, and fills its cache with what this phone needs with no connection.
// Browsers allow that only on HTTPS or localhost.

async function addToCache({ files, pages }) {
  const cache = await caches.open("scorekeeper");
  // A file's address changes whenever it does, so one that is cached is not fetched again.
  const addFile = async (file) => {
    const cached = await cache.match(file, { ignoreVary: true });
    if (!cached) await cache.add(file);
  };
  // Files first, so that a cached page never lacks its own.
  await Promise.all(files.map(addFile));
  await Promise.all(pages.map((page) => cache.add(page)));
}

// Caches `pages` and this page's files, and then all that the server lists in offline.json.
// `pages` belong to this visit, which began before the worker did. They matter most, so they go first.
export async function cacheForOffline(workerUrl, ...pages) {
  const tags = document.querySelectorAll("link[rel=stylesheet], script[src]");
  const files = [...tags].map((tag) => tag.href ?? tag.src);
  try {
    await Promise.all([navigator.serviceWorker.register(workerUrl), addToCache({ files, pages })]);
    const list = await fetch(new URL("offline.json", new URL(workerUrl, location)));
    await addToCache(await list.json());
    document.documentElement.dataset.cached = "yes";
  } catch {
    // With no connection, what was cached last time stays.
  }
}
