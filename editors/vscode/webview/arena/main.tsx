import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ArenaState, FromArena, Round } from "../../src/shared/arena";
import "../common/base.css";
import { useFollowing } from "../common/following";
import { channel, useMessages } from "../common/host";
import { Icon } from "../common/Icon";
import { Markdown } from "../common/Markdown";
import "./arena.css";

const post = channel<FromArena>();

function Arena() {
  const [state, setState] = useState<ArenaState>({
    models: [],
    ratings: [],
    rounds: [],
    candidates: [],
    busy: false,
  });
  const { models, ratings, rounds, candidates, busy } = state;
  const scroller = useFollowing(rounds.length);
  useMessages(setState);
  useEffect(() => post({ type: "ready" }), []);

  return (
    <main style={{ "--lanes": models.length }}>
      <header class="lanes">
        {models.map((model) => {
          const rating = ratings.find((each) => each.model === model);
          return (
            <h2>
              <span class="clipped">{model}</span>
              <span class="muted">
                {rating ? `${rating.elo} · won ${rating.wins}, lost ${rating.losses}` : "Not rated yet"}
              </span>
            </h2>
          );
        })}
      </header>
      <div class="rounds" ref={scroller} role="log">
        <div>
          {rounds.length === 0 && (
            <p class="muted hint">Each model gets the same prompt. Vote for the best answer to rate them.</p>
          )}
          {rounds.map((round, index) => (
            <RoundView
              round={round}
              models={models}
              candidates={index === rounds.length - 1 ? candidates : []}
            />
          ))}
        </div>
      </div>
      <PromptBar busy={busy} />
    </main>
  );
}

function RoundView({ round, models, candidates }: { round: Round; models: string[]; candidates: string[] }) {
  return (
    <section>
      <p class="prompt">{round.prompt}</p>
      <div class="lanes">
        {models.map((model) => {
          const lane = round.lanes.find(({ title }) => title === model);
          return (
            <article class={round.winner === model ? "won" : ""} aria-label={model}>
              <Markdown text={lane?.text ?? ""} />
              <footer>
                <span class="muted">{lane?.status ?? "waiting"}</span>
                {round.winner === model && (
                  <strong>
                    <Icon name="star-full" /> Best
                  </strong>
                )}
                {candidates.includes(model) && (
                  <button onClick={() => post({ type: "vote", model })}>
                    <Icon name="star-empty" /> Best
                  </button>
                )}
              </footer>
            </article>
          );
        })}
      </div>
    </section>
  );
}

function PromptBar({ busy }: { busy: boolean }) {
  const [prompt, setPrompt] = useState("");
  const send = () => {
    if (!busy && prompt.trim()) {
      post({ type: "send", prompt });
      setPrompt("");
    }
  };
  return (
    <div class="bar">
      <textarea
        class="field"
        autofocus
        aria-label="Prompt for every model"
        placeholder="Ask every model"
        value={prompt}
        onInput={(event) => setPrompt(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
            event.preventDefault();
            send();
          }
        }}
      />
      <button class="primary" onClick={busy ? () => post({ type: "stop" }) : send}>
        {busy ? "Stop" : "Send"}
      </button>
      <button onClick={() => post({ type: "changeModels" })}>Change Models</button>
    </div>
  );
}

render(<Arena />, document.body);
