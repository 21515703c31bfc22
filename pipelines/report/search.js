const box = document.getElementById("search");
const threads = [...document.querySelectorAll("article")];
box?.addEventListener("input", () => {
  const words = box.value.toLowerCase().split(/\s+/);
  for (const thread of threads) {
    const text = thread.textContent.toLowerCase();
    thread.hidden = !words.every((word) => text.includes(word));
  }
  document.getElementById("found").textContent = threads.filter((each) => !each.hidden).length;
});
