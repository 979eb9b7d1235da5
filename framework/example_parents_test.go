package framework_test

import (
	"fmt"
	"testing/fstest"

	"github.com/tnxrun/tnx/framework"
	"github.com/tnxrun/tnx/storage"
)

func ExampleApp_Children() {
	const toml = `
		mod.name = "game"
		entity.Turret.components = ["CTransform", "CParent"]
		spawn = [{ entity = "EPoint", set.Transform.PosY = 10 }, { entity = "Turret" }]`
	app, err := framework.New(framework.Options{Mods: []string{"game"}, Bundled: fstest.MapFS{"game/mod.toml": {Data: []byte(toml)}}})
	check(err)
	defer func() { check(app.Close()) }()
	check(app.Start())
	tank, _ := app.Store().Lookup(1)
	turret, _ := app.Store().Lookup(2)

	type parent struct {
		Entity storage.Handle
		PosY   float64
	}
	parents, err := framework.BindComponent[parent](app, "Parent")
	check(err)
	check(parents.Set(turret, parent{tank.Handle(), 1}))
	check(app.Step())

	height, err := framework.Bind[float64](app, "Transform", "PosY")
	check(err)
	for _, child := range app.Children(tank, false) {
		fmt.Println(app.Definition(child.Type()).Name, height.Get(child))
	}
	// Output: Turret 11
}
