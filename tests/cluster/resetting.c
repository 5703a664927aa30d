// Stands in for the Vulkan loader, which is at LOADER. Once the link at RESET_LINK points to the
// name of a function, that one finds the device lost, as after a driver's reset. So do all that
// follow, until another device is made. That removes the link.

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

static PFN_vkGetDeviceProcAddr real_vkGetDeviceProcAddr;
static PFN_vkCreateDevice real_vkCreateDevice;
static PFN_vkQueueSubmit real_vkQueueSubmit;
static PFN_vkWaitSemaphores real_vkWaitSemaphores;
static PFN_vkGetSemaphoreCounterValue real_vkGetSemaphoreCounterValue;
static PFN_vkAcquireNextImageKHR real_vkAcquireNextImageKHR;
static PFN_vkQueuePresentKHR real_vkQueuePresentKHR;
static PFN_vkDeviceWaitIdle real_vkDeviceWaitIdle;

static int is_lost;

// The work is done all the same, so that the true driver's objects can be freed.
static VkResult told_in(const char *function, VkResult result) {
    char name[64] = "own_";
    is_lost |= readlink(getenv("RESET_LINK"), name + 4, 59) > 0 && strcmp(name, function) == 0;
    return is_lost ? VK_ERROR_DEVICE_LOST : result;
}

#define told(result) told_in(__func__, result)

static VkResult own_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *all, VkFence fence) {
    return told(real_vkQueueSubmit(queue, count, all, fence));
}

static VkResult own_vkWaitSemaphores(VkDevice device, const VkSemaphoreWaitInfo *info, uint64_t time) {
    return told(real_vkWaitSemaphores(device, info, time));
}

static VkResult own_vkGetSemaphoreCounterValue(VkDevice device, VkSemaphore it, uint64_t *value) {
    return told(real_vkGetSemaphoreCounterValue(device, it, value));
}

static VkResult own_vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR chain, uint64_t time,
                                          VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    return told(real_vkAcquireNextImageKHR(device, chain, time, semaphore, fence, index));
}

static VkResult own_vkQueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info) {
    return told(real_vkQueuePresentKHR(queue, info));
}

static VkResult own_vkDeviceWaitIdle(VkDevice device) {
    return told(real_vkDeviceWaitIdle(device));
}

static VkResult own_vkCreateDevice(VkPhysicalDevice card, const VkDeviceCreateInfo *info,
                                   const VkAllocationCallbacks *memory, VkDevice *device) {
    unlink(getenv("RESET_LINK"));
    is_lost = 0;
    return real_vkCreateDevice(card, info, memory, device);
}

#define REPLACE(function)                            \
    if (found && strcmp(name, #function) == 0) {     \
        real_##function = (PFN_##function)found;     \
        return (PFN_vkVoidFunction)own_##function;   \
    }

static PFN_vkVoidFunction own_vkGetDeviceProcAddr(VkDevice device, const char *name) {
    PFN_vkVoidFunction found = real_vkGetDeviceProcAddr(device, name);
    REPLACE(vkQueueSubmit)
    REPLACE(vkWaitSemaphores)
    REPLACE(vkGetSemaphoreCounterValue)
    REPLACE(vkAcquireNextImageKHR)
    REPLACE(vkQueuePresentKHR)
    REPLACE(vkDeviceWaitIdle)
    return found;
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    PFN_vkGetInstanceProcAddr real = dlsym(dlopen(LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
    PFN_vkVoidFunction found = real(instance, name);
    REPLACE(vkGetDeviceProcAddr)
    REPLACE(vkCreateDevice)
    return found;
}
