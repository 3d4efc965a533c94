// On a phone, what became of an answer has the screen until it has been read, and then the next question has it.
import { speakAtOnce } from "./sound.js";

document.addEventListener("click", (event) => {
  if (!event.target.closest(".told .onward")) return;
  const main = event.target.closest("main");
  main.querySelector(".told").classList.add("read");
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  speakAtOnce(main);
});
