package load

import "testing"

func TestArenasMakeRoomForManyTypes(t *testing.T) {
	const standard, chunk = 1 << 17, 256
	const manyDrawn = standard + (513+3)*chunk // Three built-in types are drawn, and one is not.
	drawn := func(n int) string { return repeat(n, "entity.Drawn$i.components = ['CMeshRef']\n") }
	for _, c := range []struct {
		name, text    string
		carried       [2]int
		drawn, others int
	}{
		{name: "few", text: drawn(60), drawn: standard, others: standard},
		{name: "many drawn", text: drawn(513), drawn: manyDrawn, others: standard},
		{name: "many others", text: repeat(600, "entity.E$i.components = ['CTransform']\n"), drawn: standard, others: standard + 601*chunk},
		{name: "a chosen size", text: drawn(513) + "engine.max_renderable_entities = 1024", drawn: 1024, others: 2*standard - 1024},
		{name: "a save of it", text: drawn(513), carried: [2]int{manyDrawn, standard}, drawn: manyDrawn, others: standard},
	} {
		options := inMemory("mod.name = 'game'\n" + c.text)
		options.Carried = &Carried{Arenas: c.carried}
		e := mustLoad(t, options).Engine
		if others := e.MaxCachedEntities - e.MaxRenderableEntities; e.MaxRenderableEntities != c.drawn || others != c.others {
			t.Errorf("%s: the arenas have %d and %d columns, want %d and %d", c.name, e.MaxRenderableEntities, others, c.drawn, c.others)
		}
	}
}
