import { useLoad } from '../data/use-load.ts'

const HAS_MARKDOWN = /[*_`#>~[|]|^\s*(?:-|\d+\.)/m
/** Markdown doesn't end emphasis between a full stop and a letter, as in *她抬起头。*你来了. An invisible space mends that. */
const BY_PUNCTUATION = /(?<=[。，！？…”」』）—])(?=\*)|(?<=\*)(?=[“「『（…—])/g

/** The parser is larger than all else that DSH's page loads of ours, so only a greeting that needs it fetches it. */
export function GreetingText({ text }: { text: string }): JSX.Element {
  const isMarked = HAS_MARKDOWN.test(text)
  const { data } = useLoad(async () => isMarked && import('../ui/markdown.tsx'), [isMarked])
  return data && isMarked ? <data.Markdown text={text.replace(BY_PUNCTUATION, '\u200b')} /> : <div>{text}</div>
}
