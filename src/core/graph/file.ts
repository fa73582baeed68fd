import type { Language } from '../language.ts'
import type { Sky } from './sky.ts'

/** What graph.html holds. Typed arrays are written as plain ones. */
export interface GraphData {
  language: Language
  name: string
  sky: { [Field in keyof Sky]: Field extends 'ids' ? string[] : number[] }
  /** One for each star. */
  texts: string[]
}

const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"

const plain = (_: string, value: unknown): unknown =>
  ArrayBuffer.isView(value) ? Array.from(value as Float32Array, (number) => Math.round(number * 1e5) / 1e5) : value

/** A page that needs nothing else. The user's text is only in the JSON, where no `<` is left to open or close a tag. */
export const graphFile = (data: Omit<GraphData, 'sky'> & { sky: Sky }, script: string): string => `<!doctype html>
<html lang="${data.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<body style="display: grid; height: 100dvh; margin: 0; background: #05060f; font-family: system-ui, sans-serif">
<script type="application/json" id="data">${JSON.stringify(data, plain).replaceAll('<', '\\u003c')}</script>
<script>${script.replace(/<(?=\/script|!--)/gi, '\\x3c')}</script>
</html>
`
