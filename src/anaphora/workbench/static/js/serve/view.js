// The HTTP API, drawn from the server's own OpenAPI description, with a request to try.

import { send } from "../lib/api.js";
import { button, field, fill, h } from "../lib/dom.js";

export class ApiView {
  commands = {};
  element = h("div.view.api");

  async show() {
    if (this.element.children.length) return;
    const { info, paths, components } = await (await send("GET", "/openapi.json")).json();
    const link = h("a", { href: "/openapi.json" }, "OpenAPI description");
    const operations = Object.entries(paths).map(([path, { get, post }]) =>
      operation(path, post ?? get, components),
    );
    const head = h(
      "header",
      null,
      h("h2", null, "Use this server from your own programs"),
      h("p", null, info.description, " See the ", link, "."),
    );
    fill(this.element, h("article", null, head, operations));
  }
}

function typeOf(schema) {
  if (schema.anyOf)
    return schema.anyOf
      .filter(({ type }) => type !== "null")
      .map(typeOf)
      .join(" or ");
  if (schema.prefixItems) return `[${schema.prefixItems.map(typeOf).join(", ")}]`;
  if (schema.enum) return schema.enum.join(" | ");
  return schema.type === "array" ? `list of ${typeOf(schema.items)}` : (schema.type ?? "object");
}

function operation(path, { description, requestBody, responses, security }, { schemas }) {
  const method = requestBody ? "POST" : "GET";
  const request = schemas[requestBody?.content["application/json"].schema.$ref.split("/").at(-1)];
  const fields = Object.entries(request?.properties ?? {});
  const row = ([name, schema]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, h("code", null, name)),
      h("td", null, schema.description, h("small", null, typeOf(schema))),
    );
  const refusals = Object.entries(responses).filter(([status]) => status !== "200");
  const example = JSON.stringify(request?.examples[0]) ?? "";
  const body = h("textarea", { rows: 3, spellcheck: "false", value: example });
  const answer = h("pre.answer", { tabindex: 0, role: "status", hidden: true });
  const ask = async () => {
    const sent = { method, headers: { "Content-Type": "application/json" }, body: body.value };
    const response = await fetch(path, request ? sent : {});
    const content = response.headers.get("Content-Type")?.includes("json")
      ? JSON.stringify(await response.json(), null, 2)
      : await response.text();
    answer.textContent = `${response.status} ${response.statusText}\n${content}`;
    answer.hidden = false;
  };
  const headers = [
    ...(request ? ["Content-Type: application/json"] : []),
    ...(security ? ["Authorization: Bearer TOKEN"] : []),
  ];
  const command = [
    `curl ${location.origin}${path}`,
    ...headers.map((line) => `-H '${line}'`),
    ...(request ? [`-d '${example}'`] : []),
  ];
  return h(
    "section.operation",
    null,
    h(
      "h3",
      null,
      h("span.method", null, method),
      h("code", null, path),
      h("span", null, description),
    ),
    h(
      "div",
      null,
      h("table", null, h("tbody", null, fields.map(row))),
      request &&
        h(
          "details",
          null,
          h("summary", null, "Refusals"),
          refusals.map(([status, own]) =>
            h("p", null, h("code", null, status), ` ${own.description}`),
          ),
        ),
    ),
    h(
      "div",
      null,
      h("pre", null, command.join(" \\\n  ")),
      request && field("Request", body),
      button("Send", ask, { kind: "primary", symbol: "play" }),
      answer,
    ),
  );
}
