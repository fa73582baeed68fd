import type { JSX } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { api } from '../data/api.ts'
import { Avatar, pictureUrl } from './avatar.tsx'

/** The browser's own copy, which shows offline and before it is synced; failing that, the host's. */
function usePicture(hash: string | null): string | undefined {
  const [found, setFound] = useState<{ hash: string; url: string }>()
  useEffect(() => {
    if (!hash) return
    const finding = api.read.picture(hash).then(
      (blob) => (blob ? URL.createObjectURL(blob) : pictureUrl(hash)),
      () => pictureUrl(hash),
    )
    finding.then((url) => setFound({ hash, url }))
    return () => void finding.then(URL.revokeObjectURL)
  }, [hash])
  return found?.hash === hash ? found.url : undefined
}

export function Picture({ hash, alt, size }: { hash: string | null; alt: string; size: number }): JSX.Element {
  const url = usePicture(hash)
  const style = { display: 'block', width: `${size}px`, maxWidth: '100%', height: `${size}px`, objectFit: 'contain' }
  return url ? <img src={url} alt={alt} style={style} /> : <span style={style} />
}

export function CardAvatar(props: { card: { name: string; picture: string | null }; size?: number }): JSX.Element {
  return <Avatar name={props.card.name} url={usePicture(props.card.picture)} size={props.size} />
}
