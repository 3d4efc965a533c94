// A card has gone while text for it was waiting to be saved. That text is shown, so that it can be copied.
import { noteDraft } from "./drafts.js";

const isText = ([name, value]) => value && !/^(mark|kind|hide|reverse|columns|image_address)$|\.(was|shape|studied)$/.test(name);
const texts = ["fields", "lines"].flatMap((form) => noteDraft.read(form) ?? []).filter(isText);
document.querySelector(".left pre").textContent = texts.map(([_name, value]) => value).join("\n\n");
document.querySelector(".left").hidden = !texts.length;
