// Has the service worker keep what this phone needs with no connection. Browsers allow it on HTTPS or localhost.

// Files first, so that a kept page never lacks its own. A file's address changes whenever it does.
async function keep({ files, pages }) {
  const cache = await caches.open("scorekeeper");
  await Promise.all(
    files.map(async (file) => (await cache.match(file, { ignoreVary: true })) ?? cache.add(file)),
  );
  await Promise.all(pages.map((page) => cache.add(page)));
}

// `pages` belong to this visit, which began before the worker did. They matter most, so they go first.
export async function keepOffline(worker, ...pages) {
  const files = [...document.querySelectorAll("link[rel=stylesheet], script[src]")].map(
    (tag) => tag.href ?? tag.src,
  );
  try {
    await Promise.all([navigator.serviceWorker.register(worker), keep({ files, pages })]);
    const list = await fetch(new URL("offline.json", new URL(worker, location)));
    await keep(await list.json());
    document.documentElement.dataset.kept = "yes";
  } catch {
    // With no connection, what was kept last time stays.
  }
}
