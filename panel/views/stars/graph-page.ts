// The script of graph.html.
import { h, render } from 'preact'
import type { GraphData } from '../../../src/core/graph/file.ts'
import { SavedSky } from './saved-sky.tsx'
import css from './stage.module.css?inline'

const data: GraphData = JSON.parse(document.getElementById('data')?.textContent ?? '')
document.title = data.name
document.head.append(Object.assign(document.createElement('style'), { textContent: css }))
document.body.replaceChildren()
render(h(SavedSky, data), document.body)
