/** What a scene implements, and what it is given. */
@NullMarked
package dev.gatun.demo.scene;

import org.jspecify.annotations.NullMarked;
