// Package model holds the plain JSON types that the engine, the page and the
// CLI exchange. It has no behaviour beyond small accessors.
package model
