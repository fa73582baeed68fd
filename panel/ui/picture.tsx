import { useEffect, useState } from 'preact/hooks'
import { host } from '../../src/client/host.ts'
import { api, useData } from '../data/api.ts'
import { Avatar } from './avatar.tsx'

/** The browser's own copy or, failing that, the host's. One that neither has yet is looked for again after each change. */
function usePicture(hash: string | null): string | undefined {
  const [found, setFound] = useState<{ hash: string; url: string }>()
  const url = found?.hash === hash ? found.url : undefined
  useData(async () => {
    if (!hash || url) return
    const blob =
      (await api.read.picture(hash)) ?? (await (await host.pictures[':hash'].$get({ param: { hash } })).blob())
    setFound({ hash, url: URL.createObjectURL(blob) })
  }, [hash, url])
  useEffect(() => () => found && URL.revokeObjectURL(found.url), [found])
  return url
}

export function Picture({ hash, alt, size }: { hash: string | null; alt: string; size: number }): JSX.Element {
  const url = usePicture(hash)
  const style = { display: 'block', width: `${size}px`, maxWidth: '100%', height: `${size}px`, objectFit: 'contain' }
  return url ? (
    <img src={url} alt={alt} style={style} />
  ) : (
    <span style={{ ...style, borderRadius: '12px', background: 'var(--ks-fill)' }} />
  )
}

export function CardAvatar(props: { card: { name: string; picture: string | null }; size?: number }): JSX.Element {
  return <Avatar name={props.card.name} url={usePicture(props.card.picture)} size={props.size} />
}
