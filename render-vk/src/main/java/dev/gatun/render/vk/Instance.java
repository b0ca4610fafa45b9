package dev.gatun.render.vk;

import static dev.gatun.render.vk.VkResults.check;
import static org.lwjgl.system.MemoryStack.stackPush;
import static org.lwjgl.vulkan.EXTDebugUtils.*;
import static org.lwjgl.vulkan.EXTValidationFeatures.*;
import static org.lwjgl.vulkan.VK13.*;

import dev.gatun.render.error.RenderError;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.Platform;
import org.lwjgl.vulkan.EXTLayerSettings;
import org.lwjgl.vulkan.KHRPortabilityEnumeration;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackDataEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkLayerProperties;
import org.lwjgl.vulkan.VkLayerSettingEXT;
import org.lwjgl.vulkan.VkLayerSettingsCreateInfoEXT;
import org.lwjgl.vulkan.VkValidationFeaturesEXT;

/** The Vulkan instance, with validation and synchronization validation if asked for. */
public final class Instance implements Owned {
  private static final String LAYER = "VK_LAYER_KHRONOS_validation";
  private static final String PORTABILITY = "VK_KHR_portability_enumeration";
  private static final String LAYER_SETTINGS = "VK_EXT_layer_settings";

  private final Owner owner = new Owner();
  private final VkInstance handle;
  private final boolean validating;

  Instance(List<String> extensions, @Nullable Consumer<String> messages) {
    validating = messages != null;
    try (MemoryStack stack = stackPush()) {
      List<String> enabled = new ArrayList<>(extensions);
      var application =
          VkApplicationInfo.calloc(stack)
              .sType$Default()
              .pEngineName(stack.UTF8("Gatun"))
              .apiVersion(VK_API_VERSION_1_3);
      var info = VkInstanceCreateInfo.calloc(stack).sType$Default().pApplicationInfo(application);
      if (extensionsOf(null).contains(PORTABILITY)) {
        enabled.add(PORTABILITY);
        info.flags(KHRPortabilityEnumeration.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
      }
      if (validating) {
        enableValidation(stack, info, enabled);
      }
      info.ppEnabledExtensionNames(names(stack, enabled));
      PointerBuffer created = stack.mallocPointer(1);
      int result = vkCreateInstance(info, null, created);
      if (result == VK_ERROR_EXTENSION_NOT_PRESENT && enabled.remove(LAYER_SETTINGS)) {
        // A loader older than the layer refuses the name; the layer reads its settings anyway.
        result =
            vkCreateInstance(info.ppEnabledExtensionNames(names(stack, enabled)), null, created);
      }
      check(result, "vkCreateInstance");
      handle = new VkInstance(created.get(0), info);
      owner.onClose(() -> vkDestroyInstance(handle(), null));
      if (messages != null) {
        listen(stack, messages);
      }
    }
  }

  /**
   * Creates an instance with the given extensions.
   *
   * @param messages receives validation warnings and errors, on any thread; null turns them off
   */
  public static Instance create(List<String> extensions, @Nullable Consumer<String> messages) {
    Drivers.load();
    return new Instance(extensions, messages);
  }

  /** Returns the handle. */
  public VkInstance handle() {
    return handle;
  }

  boolean validating() {
    return validating;
  }

  private static void enableValidation(
      MemoryStack stack, VkInstanceCreateInfo info, List<String> enabled) {
    requireLayer();
    Set<String> offered = extensionsOf(LAYER);
    info.ppEnabledLayerNames(names(stack, List.of(LAYER)));
    enabled.add(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (offered.contains(LAYER_SETTINGS)) {
      // Newer layers ignore what shaders read and write unless told otherwise.
      List<String> switches = List.of("validate_sync", "syncval_shader_accesses_heuristic");
      var settings = VkLayerSettingEXT.calloc(switches.size(), stack);
      for (int i = 0; i < switches.size(); i++) {
        VkLayerSettingEXT setting =
            settings
                .get(i)
                .pLayerName(stack.UTF8(LAYER))
                .pSettingName(stack.UTF8(switches.get(i)))
                .type(EXTLayerSettings.VK_LAYER_SETTING_TYPE_BOOL32_EXT)
                .pValues(stack.malloc(4, 4).putInt(0, VK_TRUE));
        VkLayerSettingEXT.nvalueCount(setting.address(), 1);
      }
      enabled.add(LAYER_SETTINGS);
      info.pNext(VkLayerSettingsCreateInfoEXT.calloc(stack).sType$Default().pSettings(settings));
    } else {
      enabled.add(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
      info.pNext(
          VkValidationFeaturesEXT.calloc(stack)
              .sType$Default()
              .pEnabledValidationFeatures(
                  stack.ints(VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)));
    }
  }

  private void listen(MemoryStack stack, Consumer<String> messages) {
    var callback =
        VkDebugUtilsMessengerCallbackEXT.create((severity, types, data, user) -> {
          messages.accept(VkDebugUtilsMessengerCallbackDataEXT.create(data).pMessageString());
          return VK_FALSE;
        });
    var info =
        VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
            .sType$Default()
            .messageSeverity(
                VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT
                    | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
            .messageType(
                VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT
                    | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT)
            .pfnUserCallback(callback);
    LongBuffer created = stack.mallocLong(1);
    check(
        vkCreateDebugUtilsMessengerEXT(handle, info, null, created),
        "vkCreateDebugUtilsMessengerEXT");
    long messenger = created.get(0);
    owner.onClose(callback::free);
    owner.onClose(() -> vkDestroyDebugUtilsMessengerEXT(handle, messenger, null));
  }

  /** MoltenVK follows a null pointer when it is asked about a layer that it does not have. */
  private static void requireLayer() {
    String call = "vkEnumerateInstanceLayerProperties";
    int[] count = {0};
    check(vkEnumerateInstanceLayerProperties(count, null), call);
    try (var found = VkLayerProperties.calloc(count[0])) {
      check(vkEnumerateInstanceLayerProperties(count, found), call);
      if (found.stream().anyMatch(layer -> layer.layerNameString().equals(LAYER))) {
        return;
      }
    }
    // Left to itself, LWJGL loads its MoltenVK directly, and only the SDK's loader has layers.
    String remedy =
        Platform.get() == Platform.MACOSX
            ? " and start Java with -Dorg.lwjgl.vulkan.libname=/usr/local/lib/libvulkan.1.dylib"
            : " (on Debian: vulkan-validationlayers)";
    throw RenderError.NO_VALIDATION_LAYER.exception(
        "Validation needs %s, which is not installed. Install the Vulkan SDK%s, or turn validation off."
            .formatted(LAYER, remedy));
  }

  private static Set<String> extensionsOf(@Nullable String layer) {
    int[] count = {0};
    check(
        vkEnumerateInstanceExtensionProperties(layer, count, null),
        "vkEnumerateInstanceExtensionProperties");
    try (var found = VkExtensionProperties.calloc(count[0])) {
      check(
          vkEnumerateInstanceExtensionProperties(layer, count, found),
          "vkEnumerateInstanceExtensionProperties");
      return namesOf(found);
    }
  }

  static Set<String> namesOf(VkExtensionProperties.Buffer extensions) {
    return extensions.stream()
        .map(VkExtensionProperties::extensionNameString)
        .collect(Collectors.toSet());
  }

  static PointerBuffer names(MemoryStack stack, List<String> names) {
    PointerBuffer pointers = stack.mallocPointer(names.size());
    names.forEach(name -> pointers.put(stack.UTF8(name)));
    return pointers.flip();
  }

  @Override
  public void close() {
    owner.close();
  }
}
