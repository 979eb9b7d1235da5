package framework

import "slices"

// releasedNames are the members of tnx that the manual gives to plugins. Like the built-in
// components, they are vocabulary that a mod can count on in any runner. The list is closed: a
// newer name is for Reserve.
var releasedNames = []string{"input", "profile", "physics", "near", "nearest", "hud", "sound"}

// Reserve names a member of tnx that belongs to a plugin which this runner may lack. Scripts then
// read it as nil, and are not told that they have misspelt another. Call it in Build.
func (r *Registry) Reserve(name string) { register(r, &r.reserved, name) }

// Reserved returns the members of tnx that may be absent, for a scripting plugin: those given to
// Reserve, and those that the manual lists.
func (r *Registry) Reserved() []string { return slices.Concat(releasedNames, r.reserved) }
