package scripting

import (
	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/framework/schema"
	"github.com/tnxrun/tnx/framework/state/heap"
	"github.com/tnxrun/tnx/scripting/internal/lua51"
)

const (
	// dataMember is its name in tnx, and dataRoot where saves find every table by its qualified name.
	dataMember = "data"
	dataRoot   = "tnx.data"
	dataHint   = "tnx.data is read-only; change it in [data] of a mod's TOML, or copy the value into state"
)

// gameData is the data tables as frozen Lua tables, which the compilers take for constants. They
// are made once. Each mod's tnx.data has those that it can name bare, and inherits the rest.
type gameData struct {
	qualified, meta *heap.Table
}

// pluginHasData reports whether a plugin's function is tnx.data or is in it. That keeps the name.
func pluginHasData(app *framework.App) bool { return pluginHas(app, dataMember) }

// hasData reports whether a mod has tnx.data. With api 1, it has only in a game with data, since it may be older than that.
func hasData(app *framework.App, m *schema.Mod) bool {
	return !pluginHasData(app) && (isOrdinary(m) || len(app.Game().Data) > 0)
}

func (rt *runtime) newGameData() gameData {
	var tables []pair
	for _, t := range rt.app.Game().Data {
		tables = append(tables, pair{t.String(), rt.datum(t.Root)})
	}
	qualified := rt.dataTable(tables)
	return gameData{qualified, rt.dataTable([]pair{{"__index", qualified.Value()}, {"__metatable", heap.Bool(false)}})}
}

// addData gives the mod its tnx.data.
func (m *mod) addData(api *heap.Table) {
	rt := m.rt
	if !hasData(rt.app, m.Mod) {
		return
	}
	bare := rt.vm.NewTable()
	bare.Meta = rt.data.meta
	for _, t := range m.DataTables() {
		rt.vm.Define(bare, t.Name, rt.data.qualified.Get(heap.String(t.String())))
	}
	rt.vm.FreezeTable(bare, dataHint)
	rt.vm.Define(api, dataMember, bare.Value())
}

func (rt *runtime) datum(d *schema.Datum) lua51.Value {
	switch {
	case d.Value != nil:
		return rt.setting(d.Value)
	case d.List:
		list := rt.vm.NewTable()
		for i, item := range d.Items {
			list.SetItem(i+1, rt.datum(item))
		}
		rt.vm.FreezeTable(list, dataHint)
		return list.Value()
	}
	pairs := make([]pair, len(d.Items))
	for i, item := range d.Items {
		pairs[i] = pair{item.Key, rt.datum(item)}
	}
	return rt.dataTable(pairs).Value()
}

// dataTable asks for its shape outright, so that data never uses up those that running code may make.
func (rt *runtime) dataTable(pairs []pair) *heap.Table {
	names := make([]string, min(len(pairs), heap.MaxSlots))
	for i := range names {
		names[i] = pairs[i].name
	}
	table := rt.vm.Names.Shape(heap.Unordered, names...).NewTable(0)
	for _, p := range pairs {
		rt.vm.Define(table, p.name, p.value)
	}
	rt.vm.FreezeTable(table, dataHint)
	return table
}
