// The local app: pasted words outlast a reload, and a running job's page keeps itself up to date.

const pasted = document.querySelector("textarea");
if (pasted) {
  pasted.value ||= sessionStorage.getItem("pasted") ?? "";
  pasted.addEventListener("input", () =>
    sessionStorage.setItem("pasted", pasted.value.slice(0, 2e6)),
  );
}

while (document.querySelector("[data-running]")) {
  await new Promise((resolve) => setTimeout(resolve, 500));
  const text = await fetch(location.href).then(
    (reply) => reply.text(),
    () => "",
  );
  const fresh = new DOMParser().parseFromString(text, "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    const news = fresh.getElementById(part.id);
    if (!news) part.replaceChildren(part.id === "status" ? "The app has stopped." : "");
    else if (news.innerHTML !== part.innerHTML) part.replaceChildren(...news.childNodes);
  }
}

export {};
