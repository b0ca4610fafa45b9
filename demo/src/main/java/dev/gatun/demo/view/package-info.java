/** A viewer of glTF models. */
@NullMarked
package dev.gatun.demo.view;

import org.jspecify.annotations.NullMarked;
