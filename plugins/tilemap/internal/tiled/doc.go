// Package tiled reads the maps, tilesets and templates of the Tiled editor.
//
// Tiled writes the same things as XML or as JSON, and a map in one may name a tileset in the other. Both
// are parsed into a tree of elements that has the shape of the XML, so one reader gives them their meaning:
//
//	.tmx .tsx .tx ──▶ parseXML ─────────────┐
//	                                        ├─▶ element ─▶ Map, Tileset, Object
//	.tmj .tsj .tj ──▶ parseJSON ─▶ rootOf ──┘
//
// A Map has nothing left to look up. Groups are folded into their layers, templates into their objects, and
// the chunks of an infinite map into one Grid. Lengths are in pixels with Y down, as in the files.
// Elements and attributes that are not known are passed over, as the format asks.
package tiled
