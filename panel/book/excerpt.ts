const LONGEST = 600

/** The start of a text that opens in full elsewhere. Laying out the whole of a huge one would stall the page. */
export const excerpt = (text: string): string =>
  text.length > LONGEST ? `${text.slice(0, LONGEST).replace(/\p{Surrogate}$/u, '')}…` : text
