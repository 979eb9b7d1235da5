// Package character moves the entities that have CCharacter: bodies that a script steers, and
// that walk on the world where a rigid body would tumble over it.
//
// To physics a character is a kinematic body that stands still. After each step this package moves
// it, with nothing but the queries of package physics:
//
//	carry    goes as far as the ground has moved since the last step
//	escape   leaves whatever has moved into it
//	walk     goes across, up slopes and steps, and along walls
//	snap     stays on ground that falls away; or else
//	rise or fall
//	take     moves the characters that stand on it as far
//
// Going across and going up or down are separate sweeps. So gravity never pushes a character down a slope that
// it can stand on, and walking never pushes it up one that it cannot.
//
// The shape that is swept is a thin skin smaller than the body, and is kept that far from every surface. The body
// thus touches the floor exactly and fits a gap of its own width, and yet rounding never catches it on a seam.
//
// All that lasts is in the component, so rollback and saves need nothing from here.
package character
