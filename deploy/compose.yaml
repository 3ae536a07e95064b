# The site behind Caddy, which gets its HTTPS certificate. In this folder:
#
#   echo DOMAIN=scores.example.org > .env
#   docker compose up --detach --build --wait
#   docker compose logs site    # shows the link that creates the administrator
name: bowling

x-both: &both
  restart: unless-stopped
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # Unlike the default, it drops old logs before they fill the disk.

services:
  site:
    <<: *both
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    environment:
      BOWLING_SITE_URL: https://${DOMAIN:?write a line such as DOMAIN=scores.example.org in the file .env}
      # Docker gives Caddy one of these addresses. Publish no port here, or others could pass for Caddy.
      BOWLING_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    <<: *both
    image: caddy:2
    user: "10002:10002" # The Dockerfile makes /data/caddy for this user.
    cap_add: [NET_BIND_SERVICE] # The image's program is marked as needing it, and will not start without.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    depends_on: [site]
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN}
      SITE: site:8000
      XDG_CONFIG_HOME: /data
      XDG_DATA_HOME: /data
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - data:/data:nocopy # Only the site's image may fill a new volume.

volumes:
  data:
