// Package gltf reads glTF 2.0 files, as Khronos's specification defines them.
//
//	bytes ─ container.go ─▶ JSON ─ parse.go, check.go ─▶ File ─┬─ Skeleton    nodes and clips, which give poses
//	                                                           ├─ Primitives  triangles, each with its node
//	                                                           └─ Material    colours, and the bytes of images
//
// Open checks every index in the JSON, so the rest follows them freely. Buffers and images are read only
// when they are needed, so a reader of shapes never depends on the files of textures.
//
// The simulation uses positions and poses, so they have the same bits on every CPU: there is
// no fused multiply-add, and nothing transcendental but what systems/portable has.
package gltf
