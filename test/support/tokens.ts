import { countTokens } from 'gpt-tokenizer'

/** A whole request by a real tokenizer: its messages and its tools. */
export const tokensIn = ({ text, body }) =>
  countTokens(text) + (body.tools ? countTokens(JSON.stringify(body.tools)) : 0)
