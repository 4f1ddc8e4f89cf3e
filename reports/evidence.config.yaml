# `gridscore site` adds deployment.basePath.
appearance:
  default: system
  switcher: true

plugins:
  components:
    "@evidence-dev/core-components": {}
  datasources: {}

theme:
  # Teal and orange stay apart for colour-blind readers.
  colorScales:
    rank:
      light: ["#8fdccf", "#e9f8f5", "#ffffff"]
      dark: ["#115e59", "#0c2524", "#09090b"]
    concern:
      light: ["#8fdccf", "#ffffff", "#fdc99b"]
      dark: ["#115e59", "#09090b", "#7c3a12"]
  colorPalettes:
    default:
      light: ["#0d9488", "#ea7317", "#6366f1", "#71717a", "#be185d", "#0284c7"]
      dark: ["#2dd4bf", "#fb923c", "#a5b4fc", "#a1a1aa", "#f472b6", "#38bdf8"]
