// An app on an iPhone's home screen has no Back button, so a file opened in it would be a dead end.
// There a file is fetched instead, and handed to the share sheet, which can print or save it.
const FILE = /\.(pdf|csv|xlsx|json|db)$/;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function addressOf(target) {
  const link = target.closest("a[href]");
  if (link) return new URL(link.href);
  const button = target.closest("button");
  if (button?.form?.method !== "get" || button.type !== "submit") return null;
  const address = new URL(button.hasAttribute("formaction") ? button.formAction : button.form.action);
  const fields = new URLSearchParams(new FormData(button.form));
  if (button.name) fields.append(button.name, button.value);
  address.search = fields;
  return address;
}

// A long PDF answers with pages that say when to ask again. Null when the last answer is an ordinary page.
async function fetchFile(address, isWanted) {
  let next = address;
  while (isWanted()) {
    const response = await fetch(next);
    if (!response.headers.get("Content-Type").includes("html")) {
      const blob = await response.blob();
      return new File([blob], address.pathname.split("/").pop(), { type: blob.type });
    }
    const [seconds, url] = response.headers.get("Refresh")?.split("; url=") ?? [];
    if (!seconds) return null;
    next = new URL(url ?? "", response.url);
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}

async function offerFile(address) {
  const words = make("p", { textContent: "Getting it ready…" });
  const buttons = make("p", { className: "buttons" });
  const panel = make("div", { className: "card file-offer" });
  panel.setAttribute("role", "alert");
  buttons.append(make("button", { textContent: "Close", onclick: () => panel.remove() }));
  panel.append(words, buttons);
  document.querySelector(".file-offer")?.remove();
  document.querySelector("main").append(panel);
  try {
    const file = await fetchFile(address, () => panel.isConnected);
    if (file === null) return location.assign(address);
    const files = [file];
    // Plain HTTP has no share sheet.
    const canShare = file && navigator.canShare?.({ files });
    words.textContent = canShare ? "It is ready." : `To print it, open this address in Safari: ${address}`;
    const share = () => navigator.share({ files }).catch(() => {});
    if (canShare)
      buttons.prepend(make("button", { className: "primary", textContent: "Print or save", onclick: share }));
  } catch {
    words.textContent = "That needs a connection.";
  }
}

function catchFile(event) {
  const address = addressOf(event.target);
  if (event.defaultPrevented || address?.origin !== location.origin || !FILE.test(address.pathname)) return;
  event.preventDefault();
  offerFile(address);
}

if (navigator.standalone) document.addEventListener("click", catchFile);
