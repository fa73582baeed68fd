import type { ComponentChildren } from 'preact'

/** A link only for an http(s) address; for anything else, just its words. */
export function Link({ url, children }: { url: string; children: ComponentChildren }): JSX.Element {
  if (!/^https?:\/\//i.test(url)) return <span>{children}</span>
  return (
    <a href={url} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  )
}
