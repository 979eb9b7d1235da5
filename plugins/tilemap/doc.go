// Package tilemap loads the maps of the Tiled editor, which a [[spawn]] names, and adds tnx.map.
//
// A map is constant data, as a mod's definitions are, and the scene says which one is in use. Only the cells
// that scripts have changed are state:
//
//	state "tnx.tiles":  layer's name ─▶ column and row ─▶ the tile, by tileset and ID
//
// So tiles add nothing to a tick, a hash or a save, and the changes still fit after it is edited. Reading
// goes to one grid for each layer, which has the changes written over it. A log of the last few ticks' writes
// says which cells to read again from state after a rollback.
//
// Tiles are not entities. The objects that spawn one become ordinary spawns at load. Drawing gets a copy of
// the grids, and physics asks for the convex pieces of the tiles near each body.
package tilemap
