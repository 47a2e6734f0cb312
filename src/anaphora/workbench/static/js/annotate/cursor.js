// Where the annotator is: on a mention, or on one or more words.

export class Cursor {
  #mention = null;
  /** The last mention that was current, which a selection can resize. */
  #last = null;

  constructor(annotation, token = 0) {
    this.annotation = annotation;
    this.anchor = this.focus = Math.max(0, Math.min(token, annotation.text.size - 1));
  }

  /** The current mention, or the one that the selected words are. */
  get mention() {
    return this.annotation.mentions.get(this.#mention) ?? this.annotation.at(this.#words);
  }

  /** Whether the cursor was put on a mention, rather than on words. */
  get onMention() {
    return this.annotation.mentions.has(this.#mention);
  }

  get span() {
    const { start, end } = this.mention ?? this.#words;
    return { start, end };
  }

  /** The first token. */
  get token() {
    return Math.min(this.anchor, this.focus);
  }

  /** The mention that the selection could become: the last current one, or the only one it cuts. */
  get resizable() {
    if (this.mention) return undefined;
    const touched = this.annotation.within(this.span.start, this.span.end);
    return (
      touched.find(({ id }) => id === this.#last) ?? (touched.length === 1 ? touched[0] : undefined)
    );
  }

  get #words() {
    return this.annotation.text.span(this.token, Math.max(this.anchor, this.focus));
  }

  toMention(mention) {
    if (!mention) return;
    this.toWords(mention);
    this.#mention = this.#last = mention.id;
  }

  toWords(span) {
    [this.anchor, this.focus] = this.annotation.text.tokens(span);
    this.#mention = null;
  }

  toToken(token) {
    this.anchor = this.focus = token;
    this.#mention = null;
  }

  step(direction) {
    this.toToken(this.annotation.text.step(this.onMention ? this.token : this.focus, direction));
  }

  extend(direction) {
    this.focus = this.annotation.text.step(this.focus, direction);
    this.#mention = null;
  }

  /** Go to the next or previous token that begins a unit of one of these levels. */
  stepUnit(direction, levels) {
    const { boundaries, text } = this.annotation;
    let token = this.token + direction;
    while (token > 0 && token < text.size && !levels.includes(boundaries.get(token)))
      token += direction;
    if (token >= 0 && token < text.size) this.toToken(token);
  }

  stepMention(direction, among) {
    this.toMention(
      this.annotation.beside(this.onMention ? this.mention : this.span.start, direction, among),
    );
  }
}
