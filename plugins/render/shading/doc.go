// Package shading is how light falls on a surface, written once for the software rasteriser and the GPU.
//
//	light.go ─┬─ go build ─▶ a renderer in Go, with textures.go
//	          └─ go generate ─▶ light.glsl ─▶ a shader, which has its own twins of textures.go
//
// So light.go keeps to the part of Go that build/glsl translates: numbers, vectors, if and for.
//
// Colours are as they are stored, with gamma, and light multiplies them as they are. Lamps add to their squares,
// which is near enough to adding in linear light.
package shading

import _ "embed"

//go:generate go run ../../../build/glsl light.go light.glsl

// GLSL has the struct Light, a uniform u of that type, and its methods as functions. The shader must
// define shadowAt, lampVector and lampNumber before it.
//
//go:embed light.glsl
var GLSL string
