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

// A long PDF or a busy server answers with pages that say when to ask again. Any other answer is the last.
async function lastAnswer(address, isWanted) {
  let next = address;
  for (;;) {
    const response = await fetch(next, { headers: { Accept: "text/html,*/*" } });
    const [seconds, url] = response.headers.get("Refresh")?.split("; url=") ?? [];
    if (!seconds || !isWanted()) return response;
    next = new URL(url ?? "", response.url);
    await new Promise((resume) => setTimeout(resume, 1000 * seconds));
  }
}

async function offerFile(address) {
  const words = make("p", { textContent: "Getting it ready…" });
  const buttons = make("p", { className: "buttons" });
  const panel = make("div", { className: "card file-offer" });
  // Here and not in a style sheet, which every other phone would load too.
  panel.style.cssText = "position: fixed; z-index: 4; inset: auto 12px 60px; box-shadow: 0 0 0 100vmax #0008";
  panel.setAttribute("role", "alert");
  buttons.append(make("button", { textContent: "Close", onclick: () => panel.remove() }));
  panel.append(words, buttons);
  document.querySelector(".file-offer")?.remove();
  document.querySelector("main").append(panel);
  try {
    const response = await lastAnswer(address, () => panel.isConnected);
    if (!panel.isConnected) return;
    // A page says what went wrong or, on a server without Pango, is the sheet itself.
    if (response.headers.get("Content-Type")?.includes("html")) return location.assign(response.url);
    if (!response.ok) {
      words.textContent = "The server could not make it just now. Try again in a moment.";
      return;
    }
    const blob = await response.blob();
    const files = [new File([blob], address.pathname.split("/").pop(), { type: blob.type })];
    // Plain HTTP has no share sheet.
    const canShare = navigator.canShare?.({ files });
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
