const PIECES = /[a-z]+\d[a-z\d]*|\d+[a-z][a-z\d]*|[a-z]+| ?\d+|[^ ]/giu

function costOf(piece: string): number {
  const first = piece.codePointAt(0) ?? 0
  if (first > 0xffff) return 2.5
  if (first > 0x7f) return first < 0x800 ? 0.5 : 0.95
  if (/^ ?\d+$/.test(piece)) return Math.ceil(piece.trim().length / 3) + Number(first === 32)
  // Ids and hashes fall apart into many tokens, where a word is usually one.
  if (/\d/.test(piece)) return piece.length * 0.7
  return 1 + Math.max(0, piece.length - 7) / 3
}

/** A slightly high estimate of what a text costs a model; budgets and previews all use this one. */
export function countTokens(text: string): number {
  let tokens = 0
  for (const piece of text.match(PIECES) ?? []) tokens += costOf(piece)
  return Math.ceil(tokens)
}
