/** A slightly high estimate of what a text costs a model; budgets and previews all use this one. */
export function countTokens(text: string): number {
  let tokens = 0
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i)
    const isLetterOrSpace = code === 32 || ((code | 32) >= 97 && (code | 32) <= 122)
    tokens += isLetterOrSpace ? 0.22 : code < 0x800 ? 0.6 : 0.85
  }
  return Math.ceil(tokens)
}
