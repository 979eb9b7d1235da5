package gl

import (
	"fmt"
	"unsafe"
)

// A table is a list in a texture, which a shader reads with tableAt. It grows as needed.
type table struct {
	id   textureID
	rows int
}

// fillTable leaves a table bound to a unit, with a list in it of which it has the first few already. Each T is whole texels.
func fillTable[T any](g *api, t *table, unit textureUnit, list []T, kept int, what string) error {
	if len(list) == 0 {
		return nil
	}
	each := int(unsafe.Sizeof(list[0]) / 16)
	across := rowTexels / each
	if rows := (len(list) + across - 1) / across; rows > t.rows {
		remove(g, t.id)
		*t, kept = table{g.newTexture(unit), max(rows, min(2*rows, get[int](g, maxTextureSize)))}, 0
		if err := g.allocate(fmt.Sprintf("room for %d %s", len(list), what), func() { g.texImage(rgba32UI, rowTexels, t.rows, rgbaInteger, unsignedInt) }); err != nil {
			return err
		}
	}
	g.bind(unit, t.id)
	for first := kept; first < len(list); {
		count := min(across-first%across, len(list)-first)
		texSubImage(g, rect{uintptr(first % across * each), uintptr(first / across), uintptr(count * each), 1}, rgbaInteger, unsignedInt, list[first:])
		first += count
	}
	return nil
}
