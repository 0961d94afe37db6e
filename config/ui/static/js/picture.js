// Fills the picture's dialog, and offers the picture to the share sheet or as a download.
//
// Sharing is a tap of its own, since Safari shares only straight after one, and drawing takes a moment.

import { drawPoster } from "./poster.js";

export async function showPicture(dialog) {
  const content = JSON.parse(dialog.dataset.picture);
  let file;
  try {
    const canvas = await drawPoster(content);
    file = new File([await new Promise((done) => canvas.toBlob(done))], content.file, { type: "image/png" });
  } catch {
    dialog.remove();
    document.dispatchEvent(new CustomEvent("toast", { detail: { value: dialog.dataset.failed } }));
    return;
  }
  if (document.querySelector("[data-picture][open]")) return dialog.remove(); // a double tap

  const [share, download] = [dialog.querySelector("[data-share]"), dialog.querySelector("[download]")];
  download.href = dialog.querySelector("img").src = URL.createObjectURL(file);
  // Plain http has no share sheet.
  share.hidden = !navigator.canShare?.({ files: [file] });
  download.classList.toggle("btn--gold", share.hidden);
  share.addEventListener("click", () => {
    navigator.share({ files: [file] }).catch(({ name }) => name === "NotAllowedError" && download.click());
  });
  dialog.addEventListener("close", () => {
    URL.revokeObjectURL(download.href);
    dialog.remove();
  });
  dialog.showModal();
}
