import { useLayoutEffect } from "preact/hooks";
import type { Suggestion } from "./suggestions";

export function Suggestions({
  suggestions,
  marked,
  accept,
}: {
  suggestions: Suggestion[];
  marked: number;
  accept: (suggestion: Suggestion) => void;
}) {
  useLayoutEffect(
    () => document.getElementById(`suggestion-${marked}`)?.scrollIntoView({ block: "nearest" }),
    [marked, suggestions],
  );
  return (
    <ul id="suggestions" role="listbox" aria-label="Suggestions" hidden={suggestions.length === 0}>
      {suggestions.map((suggestion, index) => (
        <li
          id={`suggestion-${index}`}
          role="option"
          aria-selected={index === marked}
          title={suggestion.detail}
          onClick={() => accept(suggestion)}
        >
          <span>{suggestion.label}</span>
          <span class="detail clipped">{suggestion.detail}</span>
        </li>
      ))}
    </ul>
  );
}
