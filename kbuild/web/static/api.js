import { address, changed } from "./address.js";

export class Failure extends Error {
  constructor(message, suggestions = []) {
    super(message);
    this.suggestions = suggestions;
  }
}

/** The response to a request that succeeded. Otherwise a Failure with the server's message is thrown. */
export async function request(url, options) {
  const response = await fetch(url, options).catch((error) => {
    throw error.name === "AbortError"
      ? error
      : new Failure("The server does not answer. Is kbuild serve running?");
  });
  if (response.ok) return response;
  if (!response.headers.get("content-type")?.includes("json")) throw new Failure(await response.text());
  const { error, suggestions } = await response.json();
  throw new Failure(error, suggestions);
}

export async function ask(question, given = {}, signal = null) {
  return (await request(address(`/api/${question}`, given), { signal })).json();
}

/** { answer, queries, notes } for a question, with the named parameters of the page's address. */
export function explain(question, query, names, signal) {
  const given = Object.fromEntries(names.map((name) => [name, query.getAll(name)]));
  return ask(question, { ...given, explain: "true" }, signal);
}

export async function post(question, given) {
  return (await request(`/api/${question}`, { method: "POST", body: new URLSearchParams(given) })).json();
}

/** The words asked about. Where one turns out to be several ("error vs mistake"), the address is corrected. */
export async function readWords(query, signal) {
  const typed = query.getAll("word");
  if (!typed.some((each) => /[\s/;,]/.test(each))) return typed;
  const words = await ask("split", { word: typed }, signal);
  history.replaceState(history.state, "", changed({ word: words }));
  query.delete("word");
  for (const word of words) query.append("word", word);
  return words;
}
