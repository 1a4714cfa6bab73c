import { useLayoutEffect, useRef } from "preact/hooks";

/** Keeps the end in view, until the user scrolls up. A new message of theirs goes back to it. */
export function useFollowing(lastMessage: number) {
  const scroller = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    following.current = true;
  }, [lastMessage]);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box?.firstElementChild) {
      return;
    }
    let top = 0;
    box.addEventListener("scroll", () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
      following.current = atEnd || (following.current && box.scrollTop >= top);
      top = box.scrollTop;
    });
    const observer = new ResizeObserver(() => {
      if (following.current) {
        box.scrollTop = box.scrollHeight;
        top = box.scrollTop;
      }
    });
    observer.observe(box);
    observer.observe(box.firstElementChild);
  }, []);
  return scroller;
}
