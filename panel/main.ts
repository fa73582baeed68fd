// Loaded late, because only a lazy chunk brings its styles along.
const { showPage } = await import('./shell/page.tsx')
showPage(document.querySelector('main') as HTMLElement)

export {}
