package dev.sidecar.model.spend;

import dev.sidecar.model.Reply;
import java.time.Instant;

/** One call to a model. */
public record Charge(Instant time, String model, Reply.Usage usage) {}
