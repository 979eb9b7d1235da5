package scripting

import (
	"testing"

	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

func TestKeyedStaysSmallWithDistantKeys(t *testing.T) {
	var k keyed[int]
	ids := []int{500, 502, 1_000_000, 501, 3, 503}
	for _, id := range ids {
		k.put(&lua51.Key{ID: id}, id)
	}
	for _, id := range ids {
		if got := k.get(&lua51.Key{ID: id}); got != id {
			t.Errorf("key %d holds %d", id, got)
		}
	}
	if got := k.get(&lua51.Key{ID: 4}); got != 0 || len(k.values) > maxSparseness*len(ids) {
		t.Errorf("an absent key holds %d, and the slice is %d long", got, len(k.values))
	}
}
