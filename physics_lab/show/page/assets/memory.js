// What outlives a reload. A browser may refuse to store it, as it does in a notebook's frame.

// A window's own copy comes first, so that two windows do not take each other's work.
const stores = (lasting) => (lasting ? [sessionStorage, localStorage] : [sessionStorage]);

export function recall(key) {
  try {
    const texts = stores(true).map((store) => store.getItem(key));
    return JSON.parse(texts.find(Boolean) ?? null);
  } catch {
    return null;
  }
}

/** Tell whether it was kept. Unless it is `lasting`, it ends with the window. */
export function remember(key, value, lasting = true) {
  try {
    for (const store of stores(lasting)) store.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
