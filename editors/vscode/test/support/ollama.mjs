import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** An Ollama on loopback with no model. A pull stays at 40% until `finishPull`. */
export class Ollama {
  pulled;
  #stored = [];

  #server = createServer((request, response) => this.#answer(request, response));

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  finishPull() {
    this.#server.emit("pulled");
  }

  close() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #answer(request, response) {
    const { model } = request.method === "POST" ? await json(request) : {};
    const send = (line) => response.write(`${JSON.stringify(line)}\n`);
    if (request.url === "/api/version") {
      send({ version: "0.24.0" });
    } else if (request.url === "/api/tags") {
      send({ models: this.#stored.map((name) => ({ name, size: 1e9 })) });
    } else if (request.url === "/api/pull") {
      this.pulled = model;
      send({ status: "pulling 4c27e0f5b5ad", completed: 4e8, total: 1e9 });
      await once(this.#server, "pulled");
      this.#stored.push(model);
      send({ status: "success" });
    } else if (!this.#stored.includes(model)) {
      response.statusCode = 404;
      send({ error: `model '${model}' not found` });
    } else if (request.url === "/api/show") {
      send({ capabilities: ["completion", "tools"] });
    } else {
      send({ message: { role: "assistant", content: `Hello from ${model}.` }, done: true });
    }
    response.end();
  }
}
