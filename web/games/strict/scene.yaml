# First, in web/: npx vite games/strict
page: http://localhost:5173
seconds: 3
moving: height
