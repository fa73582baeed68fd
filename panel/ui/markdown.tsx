import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { type ComponentChildren, h } from 'preact'
import { useMemo } from 'preact/hooks'
import { Link } from './link.tsx'
import styles from './markdown.module.css'

/** The lexer is slow on long runs of marks, so a text longer than this is shown plain. */
const LONGEST_PARSED = 30_000

function table({ header, rows }: Tokens.Table): ComponentChildren {
  const line = (cells: Tokens.TableCell[]): ComponentChildren =>
    h(
      'tr',
      null,
      cells.map((cell) => h(cell.header ? 'th' : 'td', null, nodes(cell.tokens))),
    )
  return h('table', null, h('thead', null, line(header)), h('tbody', null, rows.map(line)))
}

function node(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'space':
    case 'def':
      return null
    case 'paragraph':
      return <p>{nodes(token.tokens)}</p>
    case 'heading':
      return <h4>{nodes(token.tokens)}</h4>
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, nodes(token.tokens))
    case 'br':
    case 'hr':
      return h(token.type, null)
    case 'code':
      return <pre>{token.text}</pre>
    case 'codespan':
      return <code>{token.text}</code>
    case 'list':
      return token.ordered ? <ol start={Number(token.start)}>{nodes(token.items)}</ol> : <ul>{nodes(token.items)}</ul>
    case 'list_item':
      return <li>{nodes(token.tokens)}</li>
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ '
    case 'table':
      return table(token)
    case 'link':
      return <Link url={token.href}>{nodes(token.tokens)}</Link>
    // Fetching a picture would tell its server that the diary is being read.
    case 'image':
      return <Link url={token.href}>{token.text || token.href}</Link>
    case 'text':
      return token.tokens ? nodes(token.tokens) : token.text
    case 'escape':
      return token.text
    default:
      return token.raw
  }
}

const nodes = (tokens: Token[]): ComponentChildren[] => (tokens as MarkedToken[]).map(node)

/** Never makes HTML from the text: tags stay text, and nothing is fetched. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const content = useMemo(
    () => (text.length > LONGEST_PARSED ? text : nodes(Lexer.lex(text, { gfm: true, breaks: true }))),
    [text],
  )
  return <div class={styles.markdown}>{content}</div>
}
